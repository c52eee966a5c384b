from daystone.cli.main import main

main()

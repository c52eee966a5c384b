"""What `doctor` and `bench` measure."""

"""Everything that depends on a language. Each subfolder is one language."""

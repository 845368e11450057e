"""Snow Tails as SVG and in the terminal."""

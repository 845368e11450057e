"""SnapShots as SVG and in the terminal."""

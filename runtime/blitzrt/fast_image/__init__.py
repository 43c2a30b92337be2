"""What stands behind the stand-in for FastImage.dll: its settings, its images and its drawing."""

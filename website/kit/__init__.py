"""What all pages, downloads and API routes share."""

"""Every page, form, API route, admin screen, template and static file, by subject."""

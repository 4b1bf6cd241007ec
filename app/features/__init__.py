"""One folder for each feature. `app.site.features` finds them."""

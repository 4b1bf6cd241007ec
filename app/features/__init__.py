"""One folder for each feature. `app.site.features` lists them."""

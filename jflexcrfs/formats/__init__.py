"""FlexCRFs' files: models and their folders, options and data."""

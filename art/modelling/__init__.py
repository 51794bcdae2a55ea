"""The tools that models are made with: shapes, shading, glTF export and icon drawing."""

"""What the labs share: their data, the plane that it is drawn on, and pictures of trees."""

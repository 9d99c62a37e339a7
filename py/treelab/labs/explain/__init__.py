"""Why did it predict that? One tree's reasons, and any model's Shapley values."""

"""Where should the first cut go? Every cut of one predictor, with the two leaves that it makes."""

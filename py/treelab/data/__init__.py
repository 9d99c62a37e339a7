"""Tables, and the data sets that come with Tree Lab."""

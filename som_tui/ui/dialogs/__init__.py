"""The prompt, the help, and the questions that the app's keys ask."""

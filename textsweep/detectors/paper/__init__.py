"""The method of Zou, Tang, Long and Zhang (2013), as published."""

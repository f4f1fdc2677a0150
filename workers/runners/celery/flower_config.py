"""Flower's configuration file. The login is no option, since Flower would split that at a comma in the password."""

from workers.settings import load_settings

basic_auth = [login.get_secret_value()] if (login := load_settings().flower_login) else []
read_only = True  # without a login, any web page could otherwise post to Flower and shut the workers down

"""The `textsweep` group, to which each module adds its commands."""

import click


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="textsweep")
def textsweep() -> None:
    """Find copied passages and changes of style in English, Chinese and Russian prose.

    Start with `textsweep check FOLDER`. Overlap is evidence, not a verdict: people decide.
    """

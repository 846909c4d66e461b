"""Exceptions. Their messages are those of the command line, with keywords in place of flags."""


class Error(Exception):
    """Why there is no answer."""


class InputError(Error, ValueError):
    """The rules, a position, a range or an expression is wrong, or a file cannot be read."""


class LimitError(Error):
    """There is no answer within a limit of time, memory or size."""


class CertificateError(Error):
    """A certificate that was to be relied on says something false."""

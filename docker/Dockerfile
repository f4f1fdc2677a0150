# Build from the project's root: docker build -f docker/Dockerfile -t textsweep .
ARG BASE=debian:bookworm-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libarchive13 python3 python3-venv \
        tesseract-ocr tesseract-ocr-chi-sim tesseract-ocr-chi-tra tesseract-ocr-rus tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 textsweep

COPY . /tmp/source
RUN python3 -m venv /opt/textsweep \
    && /opt/textsweep/bin/pip install --no-cache-dir /tmp/source \
    && rm -rf /tmp/source

USER 10001
WORKDIR /home/textsweep
# Kernels are compiled for any processor of this architecture, so that the warm cache fits whichever host runs them.
ENV PATH=/opt/textsweep/bin:$PATH NUMBA_CPU_NAME=generic NUMBA_CACHE_DIR=/home/textsweep/.cache/numba
RUN python -c "from workers.warmup import warm_up; warm_up()"

ENTRYPOINT ["tini", "--", "textsweep"]
CMD ["--help"]

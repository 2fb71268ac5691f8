FROM python:3.12-slim-bookworm

# For PDFs of names in scripts other than Latin, Greek and Cyrillic.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

RUN useradd --uid 10001 effortless && install -d -m 700 -o effortless /data
USER effortless
WORKDIR /data
ENV EFFORTLESS_DATA_DIR=/data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
CMD ["effortless", "--host", "0.0.0.0"]

FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 DUELMASTER_HOME=/data
COPY . /source
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --system duelmaster \
    && install --directory --owner duelmaster /data

USER duelmaster
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["duelmaster", "serve", "--host", "0.0.0.0"]

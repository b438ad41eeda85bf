# From the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv --without-pip /opt/pitboard \
 && python -m pip --python /opt/pitboard/bin/python install --no-cache-dir \
      --constraint constraints.txt ".[production]" \
 && install -m 755 deploy/daily-backup /opt/pitboard/bin/

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home pitboard \
 && install -d -o pitboard -g pitboard -m 700 /data
COPY --from=build /opt/pitboard /opt/pitboard
ENV PATH=/opt/pitboard/bin:$PATH PITBOARD_DATA=/data PITBOARD_CACHE=/data/cache PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
EXPOSE 8000
CMD ["pitboard", "web", "--host", "0.0.0.0", "--port", "8000"]

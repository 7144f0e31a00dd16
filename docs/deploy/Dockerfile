# Build from the root of a clone: docker build --file docs/deploy/Dockerfile --tag kenlet .
FROM python:3.14-slim

# The engine of the models that it will run: cpu (ONNX Runtime), openvino or litert.
ARG ENGINE=cpu
COPY . /tmp/source
RUN pip install --no-cache-dir "/tmp/source[${ENGINE},service]" && rm -r /tmp/source && useradd --create-home kenlet

USER kenlet
ENTRYPOINT ["distill"]
CMD ["run", "/config/service.toml"]

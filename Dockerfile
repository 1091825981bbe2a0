# An image with purser, a shell and git: see docs/install.md.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION=dev
RUN GOARCH=$TARGETARCH make build VERSION="$VERSION"

FROM debian:13-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 purser
COPY --from=build /src/purser /usr/local/bin/purser
USER 1000
WORKDIR /code
# There is no entry point, since CI systems start a shell in the image.
CMD ["purser", "help"]

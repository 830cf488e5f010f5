# docs/hosting.md says how to run this.

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /image/usr/local/bin/ ./cmd/clonedrive \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && mkdir -m 700 /data

FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=65532:65532 /data /data
ENV PATH=/usr/local/bin
USER 65532:65532
# The database, its backups and config.toml, if there is one.
VOLUME /data
WORKDIR /data
ENTRYPOINT ["clonedrive"]
CMD ["serve"]

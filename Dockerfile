FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]' && rm -r /source
RUN useradd --create-home --uid 10001 battlewheel && install -d -o battlewheel /data

USER battlewheel
WORKDIR /data
VOLUME /data
ENTRYPOINT ["battlewheel"]
CMD ["run"]

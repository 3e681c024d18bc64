repo:
  namespace: libpack
  api: v2.0

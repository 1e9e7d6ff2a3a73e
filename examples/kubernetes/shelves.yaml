apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: shelves.shop.example
spec:
  group: shop.example
  scope: Cluster
  names: { plural: shelves, singular: shelf, kind: Shelf }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                slots: { type: integer }
---
apiVersion: shop.example/v1
kind: Shelf
metadata:
  name: front
spec:
  slots: 12

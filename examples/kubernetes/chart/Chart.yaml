apiVersion: v2
name: banner
version: 0.1.0

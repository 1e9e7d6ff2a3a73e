name: sync-invoke
include: [sites.txt]

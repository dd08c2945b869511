// The engine under Apple's name, so that `import Combine` needs no edit.
@_exported import RunnelEngine
@_exported import RunnelNetworking

#pragma clang module import RunnelEngine
#pragma clang module import RunnelNetworking

#pragma clang module import RunnelHeadlessOS

#pragma clang module import RunnelHeadlessCoreGraphics

#pragma clang module import RunnelHeadlessOSLog

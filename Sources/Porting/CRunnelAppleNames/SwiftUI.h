#pragma clang module import RunnelHeadlessSwiftUI

#pragma clang module import RunnelHeadlessUIKit

#pragma clang module import Testing

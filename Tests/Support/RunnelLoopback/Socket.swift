import Foundation

/// A blocking TCP socket that closes when freed.
final class Socket: Sendable {
    let descriptor: Int32

    private init(_ descriptor: Int32) {
        self.descriptor = descriptor
        // A test's child process must not keep the connection open.
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        #if canImport(Darwin)
        _ = fcntl(descriptor, F_SETNOSIGPIPE, 1)
        #endif
    }

    deinit {
        close(descriptor)
    }

    static func boundToLoopback() throws -> Socket {
        let socket = Socket(try checked(socket(AF_INET, streamType, 0)))
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        try checked(address.withGenericAddress { bind(socket.descriptor, $0, $1) })
        return socket
    }

    var url: URL {
        var address = sockaddr_in()
        _ = address.withGenericAddress { getsockname(descriptor, $0, &$1) }
        return URL(string: "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))")!
    }

    func listen() throws {
        try checked(Foundation.listen(descriptor, SOMAXCONN))
    }

    func accept() -> Socket? {
        (try? checked(Foundation.accept(descriptor, nil, nil))).map(Socket.init)
    }

    /// The next bytes, or nil once the peer has hung up.
    func read() -> Data? {
        var buffer = [UInt8](repeating: 0, count: 16_384)
        let count = recv(descriptor, &buffer, buffer.count, 0)
        return count > 0 ? Data(buffer[..<count]) : nil
    }

    /// Returns false once the peer has hung up.
    @discardableResult
    func write(_ data: Data) -> Bool {
        var rest = data[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, sendFlags) }
            guard count > 0 else { return false }
            rest = rest.dropFirst(count)
        }
        return true
    }
}

#if canImport(Darwin)
private let streamType: Int32 = SOCK_STREAM
private let sendFlags: Int32 = 0
#else
private let streamType: Int32 = Int32(SOCK_STREAM.rawValue)
private let sendFlags: Int32 = Int32(MSG_NOSIGNAL)
#endif

@discardableResult
private func checked(_ result: Int32) throws -> Int32 {
    guard result >= 0 else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    return result
}

extension sockaddr_in {
    fileprivate mutating func withGenericAddress(
        _ call: (UnsafeMutablePointer<sockaddr>, inout socklen_t) -> Int32
    ) -> Int32 {
        var length = socklen_t(MemoryLayout<Self>.size)
        return withUnsafeMutablePointer(to: &self) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, &length) }
        }
    }
}

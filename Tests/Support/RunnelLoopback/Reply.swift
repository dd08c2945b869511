import Foundation

extension LoopbackServer {
    /// What the server answers, and how well.
    package struct Reply: Sendable {
        package enum Delivery: Sendable {
            /// The whole body, after its length.
            case whole
            /// The whole body in pieces of this size, with no length announced.
            case streamed(pieceSize: Int)
            /// The body again and again, until the client hangs up.
            case endless
            /// Announces the whole body, sends this many bytes of it and hangs up.
            case cutOff(after: Int)
            /// Announces the whole body, sends this many bytes of it and waits for the client to hang up.
            case stalled(after: Int)
            /// Sends nothing at all, and waits for the client to hang up.
            case silent
        }

        package var status: Int
        package var headers: [String: String]
        package var body: Data
        package var delivery: Delivery
        /// The status of a head that goes before the reply's own.
        package var interimStatus: Int?

        package init(
            status: Int = 200, headers: [String: String] = [:], body: Data = Data(), delivery: Delivery = .whole
        ) {
            self.status = status
            self.headers = headers
            self.body = body
            self.delivery = delivery
        }

        package static let silence: Reply = Reply(delivery: .silent)

        package static func json(_ text: String, status: Int = 200, delivery: Delivery = .whole) -> Reply {
            Reply(
                status: status, headers: ["Content-Type": "application/json"], body: Data(text.utf8), delivery: delivery
            )
        }

        package static func html(_ text: String, status: Int = 200) -> Reply {
            Reply(status: status, headers: ["Content-Type": "text/html"], body: Data(text.utf8))
        }

        func send(to socket: Socket) {
            if let interimStatus { socket.write(Data("HTTP/1.1 \(interimStatus) Wait\r\n\r\n".utf8)) }
            switch delivery {
            case .whole:
                socket.write(head(length: body.count) + body)
            case .streamed(let size):
                socket.write(head(length: nil))
                for start in stride(from: 0, to: body.count, by: size) {
                    socket.write(body.dropFirst(start).prefix(size))
                }
            case .endless:
                socket.write(head(length: nil))
                // Paced, because libcurl cannot be cancelled while it always has more to read.
                while socket.write(body) { Thread.sleep(forTimeInterval: 0.001) }
            case .cutOff(let count):
                socket.write(head(length: body.count) + body.prefix(count))
            case .stalled(let count):
                socket.write(head(length: body.count) + body.prefix(count))
                fallthrough
            case .silent:
                while socket.read() != nil {}
            }
        }

        private func head(length: Int?) -> Data {
            var fields = headers
            fields["Connection"] = "close"
            fields["Content-Length"] = length.map(String.init)
            return Data("HTTP/1.1 \(status) Reply\r\n\(fields.map { "\($0): \($1)\r\n" }.joined())\r\n".utf8)
        }
    }
}

import Foundation
import ShowcaseSupport

/// Posts `{"username": …, "password": …}` to a server.
///
/// Any 2xx reply that is not a web page logs in, under the reply's `name` if it has one; 401 and 403 reject. What else
/// the server says is never shown, since it may quote the password.
package struct WebAuthenticator: Authenticator {
    private struct Reply: Decodable {
        let name: String
    }

    private let url: URL
    private let client: HTTPClient

    package init(url: URL, client: HTTPClient = HTTPClient()) {
        self.url = url
        self.client = client
    }

    package var hint: String {
        "Logs in at \(url.host ?? "")" + (url.scheme?.lowercased() == "https" ? "." : ", without encryption.")
    }

    package func logIn(with credentials: Credentials) async throws -> Account {
        let reply = try await client.post(json: JSONEncoder().encode(credentials), to: url)
        if reply.status == 401 || reply.status == 403 { throw LoginRejection() }
        let body = try reply.successfulBody()
        let name = (try? JSONDecoder().decode(Reply.self, from: body))?.name ?? ""
        return Account(name: name.isEmpty ? credentials.username : name)
    }
}

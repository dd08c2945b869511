#if os(Linux)
import Foundation
import FoundationNetworking

/// The Basic challenges that one task has met. FoundationNetworking knows no other kind.
///
/// The session must never see one: it would retry with its own loader, on virtual time and past every stub.
struct PasswordChallenges {
    private let storage: URLCredentialStorage?
    private var count: Int = 0
    private var latest: (credential: URLCredential, space: URLProtectionSpace)?

    init(storage: URLCredentialStorage?) {
        self.storage = storage
    }

    /// The challenge that `response` makes, if any. It proposes a stored credential, unless that has just failed.
    mutating func challenge(in response: HTTPURLResponse) -> URLAuthenticationChallenge? {
        guard response.statusCode == 401, let url = response.url, let host = url.host,
            let realm = response.value(forHTTPHeaderField: "WWW-Authenticate").flatMap(Self.basicRealm)
        else { return nil }
        let space = URLProtectionSpace(
            host: host, port: url.port ?? (url.scheme == "http" ? 80 : 443), protocol: url.scheme, realm: realm,
            authenticationMethod: NSURLAuthenticationMethodHTTPBasic)
        let stored =
            storage?.credentials(for: space)?.min { $0.key < $1.key }?.value ?? storage?.defaultCredential(for: space)
        defer { count += 1 }
        return URLAuthenticationChallenge(
            protectionSpace: space, proposedCredential: stored == latest?.credential ? nil : stored,
            previousFailureCount: count, failureResponse: response, error: nil, sender: UnusableSender())
    }

    /// Returns `request` with the password in it.
    mutating func answer(
        _ challenge: URLAuthenticationChallenge, with credential: URLCredential, in request: URLRequest
    ) -> URLRequest {
        latest = (credential, challenge.protectionSpace)
        let secret = Data("\(credential.user ?? ""):\(credential.password ?? "")".utf8).base64EncodedString()
        var request = request
        request.setValue("Basic \(secret)", forHTTPHeaderField: "Authorization")
        return request
    }

    /// The storage decides from the credential's `persistence` whether to keep it.
    func storeAcceptedCredential() {
        if let latest { storage?.set(latest.credential, for: latest.space) }
    }

    private static func basicRealm(in header: String) -> String? {
        let pattern =
            #/
            (?: ^ | , ) \s* basic \s+
            (?: [^\s,=]+ \s* = \s* (?: " (?: [^"\\] | \\. )* " | [^\s,"]+ ) \s* , \s* )*?
            realm \s* = \s* (?: " (?<quoted> (?: [^"\\] | \\. )* ) " | (?<bare> [^\s,"]+ ) )
            /#
        guard let match = header.firstMatch(of: pattern.ignoresCase().matchingSemantics(.unicodeScalar)) else {
            return nil
        }
        return (match.quoted?.replacing(/\\(.)/) { $0.1 } ?? match.bare).map(String.init)
    }
}

/// FoundationNetworking's own sender traps too.
private final class UnusableSender: NSObject, URLAuthenticationChallengeSender {
    func use(_: URLCredential, for _: URLAuthenticationChallenge) { refuse() }
    func continueWithoutCredential(for _: URLAuthenticationChallenge) { refuse() }
    func cancel(_: URLAuthenticationChallenge) { refuse() }
    func performDefaultHandling(for _: URLAuthenticationChallenge) { refuse() }
    func rejectProtectionSpaceAndContinue(with _: URLAuthenticationChallenge) { refuse() }

    private func refuse() {
        preconditionFailure("Answer a challenge through the delegate's completion handler, and not its sender.")
    }
}
#endif

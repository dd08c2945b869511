import RunnelTesting

enum Fault: Error {
    case broken, other
}

/// What `body` throws, if that is a `TestFailure`.
func failure(of body: () throws -> Void) -> TestFailure? {
    do { try body() } catch { return error as? TestFailure }
    return nil
}

func failure(isolation: isolated (any Actor)? = #isolation, awaiting body: () async throws -> Void) async
    -> TestFailure?
{
    do { try await body() } catch { return error as? TestFailure }
    return nil
}

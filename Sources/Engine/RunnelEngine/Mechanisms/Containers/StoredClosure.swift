/// A closure that can be moved out of an optional. A bare one would be wrapped in a new allocation on the way.
struct StoredClosure {
    let run: () -> Void
}

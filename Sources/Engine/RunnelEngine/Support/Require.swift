/// Traps on misuse. Unlike `precondition`, it prints its message in release builds too.
@inlinable
func require(_ condition: Bool, _ misuse: @autoclosure () -> String) {
    if !condition { fatalError(misuse()) }
}

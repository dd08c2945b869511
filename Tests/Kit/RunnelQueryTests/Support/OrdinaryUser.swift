#if os(Linux)
import Foundation

/// For an exit test that needs modes, which do not bind the superuser. Returns whether this process is now another
/// user's, and can still write to the temporary folder.
func becomeOrdinaryUser() -> Bool {
    (getuid() != 0 || setuid(65534) == 0) && access(FileManager.default.temporaryDirectory.path, W_OK) == 0
}
#endif

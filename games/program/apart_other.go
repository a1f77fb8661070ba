//go:build !unix && !windows

package program

import "os/exec"

// startApart starts a command, and returns a function that kills it.
func startApart(command *exec.Cmd) (kill func(), err error) {
	return func() { _ = command.Process.Kill() }, command.Start()
}

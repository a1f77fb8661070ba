package main

import "os"

// The tests that hold each release run this test binary as the program. They
// are in package main_test, so that they can reach nothing but its arguments.
func init() {
	if os.Getenv("CONTENDER_TEST_AS_MAIN") != "" {
		main()
		os.Exit(0)
	}
}

package toy

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Program is the main function of a game file's program. A side's points are the first byte of
// its entry's JSON that is no bracket or quote, so 7,0 gets '7'. Its argument names a way to play.
// If its folder has a file named "fault", it commits the fault written there from its second request on.
//
// It adds each request to the file "requests", and holds a lock for as long as it lives: see [Running].
func Program() {
	lock := flock.New(fmt.Sprintf("process-%d", os.Getpid()))
	log, err := os.OpenFile("requests", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil || lock.Lock() != nil {
		os.Exit(9)
	}
	defer lock.Close()
	way, out := os.Args[len(os.Args)-1], bufio.NewWriter(os.Stdout)
	defer out.Flush()
	if way == "child" {
		time.Sleep(time.Minute)
	}
	fault, _ := os.ReadFile("fault")
	lines := bufio.NewScanner(os.Stdin)
	for n := 0; lines.Scan(); n++ {
		var request struct {
			A, B json.RawMessage
			Seed int32
		}
		if _, err := log.WriteString(lines.Text() + "\n"); err != nil || json.Unmarshal(lines.Bytes(), &request) != nil || request.Seed < 0 {
			os.Exit(9)
		}
		mine, theirs := int(request.A[1]), int(request.B[1])
		switch way {
		case "lucky":
			mine, theirs = mine+int(request.Seed%8), theirs+int(request.Seed/8%8)
		case "unfair":
			mine += 10
		case "forgetful":
			mine += n
		case "by-process":
			mine, theirs = mine+os.Getpid(), theirs+os.Getpid()
		}
		answer := fmt.Sprintf(`{"points": [%d, %d]}`+"\n", mine, theirs)
		if n > 0 && len(fault) > 0 {
			commit(strings.TrimSpace(string(fault)), answer, out)
		} else {
			fmt.Print(answer)
		}
	}
}

func commit(fault, answer string, buffered *bufio.Writer) {
	fmt.Fprintln(os.Stderr, "last \x1b[1mwords")
	switch fault {
	case "die":
		os.Exit(3)
	case "hang":
		child := exec.Command(os.Args[0], append(os.Args[1:], "child")...)
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if child.Start() != nil {
			os.Exit(9)
		}
		time.Sleep(time.Minute)
	case "buffer":
		buffered.WriteString(answer)
	case "unended":
		fmt.Print(strings.TrimSpace(answer))
	case "twice":
		fmt.Print(answer + answer)
	case "farewell":
		fmt.Print(answer)
		buffered.WriteString(answer)
	case "flood":
		for {
			fmt.Print(strings.Repeat("x", 1000))
		}
	case "shout":
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 1<<20))
		fmt.Print(answer)
	default:
		fmt.Println(fault)
	}
}

// Running counts the copies of [Program] that have started in a folder, and those of them that still live.
func Running(folder string) (started, alive int) {
	paths, _ := filepath.Glob(filepath.Join(folder, "process-*"))
	for _, path := range paths {
		lock := flock.New(path)
		if free, _ := lock.TryLock(); !free {
			alive++
		}
		lock.Close()
	}
	return len(paths), alive
}

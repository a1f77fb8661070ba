package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

const (
	// longestAnswer bounds the memory that a program's output can take.
	longestAnswer = 64 << 10
	// grace is how long a program has to end by itself, once it can do no more.
	grace = time.Second
)

// A process is one running copy of the program. It serves one goroutine at a time.
// Its errors read on from "the program".
type process struct {
	input      *os.File
	output     io.ReadCloser
	answers    *bufio.Reader
	complaints tail
	timeout    time.Duration

	kill   func()        // ends it, and all that it has started
	exited chan struct{} // closed after that, with state and complaints final
	state  *os.ProcessState

	answered int64
	awaited  atomic.Int64 // the number of the answer that is awaited, from 1, or 0 if none is
	late     atomic.Bool  // the timeout has passed
	writer   *bufio.Writer
}

func start(f *File) (*process, error) {
	if f.command == nil {
		return nil, errors.New("is not started for a stored game, but only from its game file")
	}
	name := f.command[0]
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = filepath.Join(f.folder, name)
	}
	command := exec.Command(name, f.command[1:]...)
	p := &process{timeout: time.Duration(f.timeoutSeconds * float64(time.Second)), exited: make(chan struct{})}
	// These pipes are our own, since Wait would close its own before the last answers were read.
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, f.explainStart(err)
	}
	defer theirInput.Close()
	output, theirOutput, err := outputPipe()
	if err != nil {
		input.Close()
		return nil, f.explainStart(err)
	}
	defer theirOutput.Close()
	widen(input)
	p.input, p.output = input, output
	p.writer, p.answers = bufio.NewWriterSize(input, 16<<10), bufio.NewReaderSize(output, longestAnswer)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = f.folder, theirInput, theirOutput, &p.complaints
	command.WaitDelay = grace / 2 // for what it has started, which may hold its standard error open
	started := make(chan error)
	go p.run(command, started)
	if err := <-started; err != nil {
		p.closePipes()
		return nil, f.explainStart(err)
	}
	go p.watch()
	return p, nil
}

// run starts the command, and waits for it.
func (p *process) run(command *exec.Cmd, started chan<- error) {
	runtime.LockOSThread() // Linux ties a child's life to the thread that started it
	kill, err := startApart(command)
	p.kill = sync.OnceFunc(kill)
	if started <- err; err == nil {
		_ = command.Wait() // the state says how it ended
		p.kill()
		p.state = command.ProcessState
		close(p.exited)
	}
}

func (f *File) explainStart(err error) error {
	name, mend := f.command[0], ""
	missing := errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot) || errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && filepath.Base(name) == name && outdir.Exists(filepath.Join(f.folder, name)):
		mend = fmt.Sprintf("; write %s for the file beside %s", text.Quote("./"+name), text.Plain(f.path))
	case missing && strings.Contains(name, " "):
		mend = `; give each word of the command its own quotes, as ["python3", "game.py"]`
	}
	return fmt.Errorf("cannot be started: %w%s", err, mend)
}

// watch ends a process that keeps an answer waiting past the timeout. It counts ticks,
// so that time for which contender itself was suspended is not held against the program.
func (p *process) watch() {
	const ticks = 8
	ticker := time.NewTicker(p.timeout / ticks)
	defer ticker.Stop()
	for last, still := int64(0), 0; still < ticks; {
		select {
		case <-p.exited:
			p.abandonAfterGrace()
			return
		case <-ticker.C:
		}
		if now := p.awaited.Load(); now == 0 || now != last {
			last, still = now, 0
		} else {
			still++
		}
	}
	// A program that has only kept its answers in a buffer prints them at the end of its input.
	p.late.Store(true)
	p.input.Close()
	p.abandonAfterGrace()
}

func (p *process) abandonAfterGrace() { time.AfterFunc(grace, p.abandon) }

// abandon kills the process, and so ends any call of ask. Any goroutine may call it.
func (p *process) abandon() {
	p.kill()
	p.closePipes() // in case a child that has escaped holds them open
}

func (p *process) closePipes() {
	p.input.Close()
	p.output.Close()
}

// end is abandon, and waits until the process has gone.
func (p *process) end() {
	p.abandon()
	<-p.exited
}

var errExtraAnswers = errors.New("printed more lines than it was sent requests")

// ask sends the requests while it reads the answers, and returns how many it
// has read. After an error the process is of no more use.
func (p *process) ask(requests []request) (answered int, err error) {
	p.awaited.Store(p.answered + 1)
	written := make(chan struct{})
	write := func() {
		defer close(written)
		for i := range requests {
			_, _ = p.writer.Write(requests[i].appendTo(p.writer.AvailableBuffer()))
		}
		_ = p.writer.Flush() // if it has stopped reading, its output tells more
	}
	if len(requests) > 1 {
		go write() // or each side could wait for the other to empty a full pipe
	} else {
		write()
	}
	defer func() {
		if err != nil {
			p.abandon()
		}
		<-written // the timeout still runs, for a program that answers without reading
		p.awaited.Store(0)
	}()
	var firstCame time.Time
	for i := range requests {
		p.awaited.Store(p.answered + 1)
		if i == 1 {
			firstCame = time.Now()
		} else if i > 1 && p.answers.Buffered() == 0 {
			gather(time.Since(firstCame)/time.Duration(i-1), len(requests)-i)
		}
		line, err := p.answers.ReadSlice('\n')
		if err != nil || p.late.Load() {
			return i, p.explainRead(line, err)
		}
		if requests[i].points, err = readAnswer(line); err != nil {
			return i, err
		}
		p.answered++
	}
	if extra, _ := p.answers.Peek(p.answers.Buffered()); len(extra) > 0 {
		first, _, _ := bytes.Cut(extra, []byte("\n"))
		return len(requests), fmt.Errorf("%w, the next being %s; print all else to standard error", errExtraAnswers, text.Quote(string(first)))
	}
	return len(requests), nil
}

// gather lets up to half of the answers that are left pile up, given about how long each takes.
// To wake this process for every one would cost as much as a quick program's own work.
func gather(each time.Duration, left int) {
	const shortest, longest = 30 * time.Microsecond, 5 * time.Millisecond
	const mostPiled = 500 // which fit in a pipe
	if wait := each * time.Duration(min(left/2, mostPiled)); wait >= shortest {
		pause(min(wait, longest))
	}
}

// explainRead says why no whole line came in time, given what did come.
func (p *process) explainRead(line []byte, err error) error {
	if p.late.Load() {
		silent := fmt.Sprintf("gave no answer in %v", p.timeout)
		if p.answered == 0 {
			silent += " from its start"
		}
		switch _, invalid := readAnswer(line); {
		case invalid != nil:
			return errors.New(silent + "; it hangs, does not flush its output, or needs a larger timeout_seconds")
		case err != nil:
			return errors.New(silent + "; it must end each answer with a line break, and then flush its output")
		}
		return errors.New(silent + ", and then gave one when its input was closed; it must flush its output after each answer, " +
			"as Python's print(…, flush=True) does, or if it does so it needs a larger timeout_seconds")
	}
	if errors.Is(err, bufio.ErrBufferFull) {
		return fmt.Errorf("printed over %d bytes without ending the line, starting %s", longestAnswer, text.Quote(string(line)))
	}
	select {
	case <-p.exited:
		return fmt.Errorf("ended before it answered (%v)", p.state)
	case <-time.After(grace):
		return errors.New("closed its output before it answered")
	}
}

// finish lets an idle process end by itself. It may say farewell, but an answer that
// is left over means that earlier ones were taken for the wrong requests.
func (p *process) finish() error {
	defer p.end()
	p.input.Close()
	p.abandonAfterGrace()
	rest, _ := io.ReadAll(io.LimitReader(p.answers, longestAnswer))
	for line := range bytes.Lines(rest) {
		if _, err := readAnswer(line); err == nil {
			return errExtraAnswers
		}
	}
	<-p.exited
	return nil
}

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	const most = 4096
	t.kept = append(t.kept, p[max(len(p)-most, 0):]...)
	t.kept = t.kept[max(len(t.kept)-most, 0):]
	return len(p), nil
}

// String returns the last few lines, made harmless.
func (t *tail) String() string {
	const most = 12
	lines := strings.FieldsFunc(string(bytes.TrimSpace(t.kept)), func(r rune) bool { return r == '\n' || r == '\r' })
	lines = lines[max(len(lines)-most, 0):]
	for i, line := range lines {
		lines[i] = shorten(line)
	}
	return strings.Join(lines, "\n")
}

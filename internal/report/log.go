package report

import (
	"io"
	"slices"

	"go.uber.org/zap/zapcore"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

// LogOptions say what a Log prints, and how.
type LogOptions struct {
	Level catalog.Level
	// Format is JSON for an object on each line. Anything else is text.
	Format Format
	Colour bool
	// Root is the folder that paths inside it are shown relative to.
	Root string
}

// A Log prints messages through zap. It is not safe for concurrent use.
type Log struct {
	core     zapcore.Core
	options  LogOptions
	printer  diagnosticPrinter
	findings *Findings
}

// A Subject is the compile that a message is about. The zero Subject is none.
type Subject struct {
	// Node is printed with each message. It is empty where there is only one.
	Node    string
	Secrets *catalog.Secrets
}

// zap has no level for notices, so ours are laid over its numbers, with the errors aligned.
const zapOffset = zapcore.ErrorLevel - zapcore.Level(catalog.LevelError)

func zapLevel(level catalog.Level) zapcore.Level { return zapcore.Level(level) + zapOffset }

// NewLog returns a log that writes to out. It drops no repeated message and prints no time.
func NewLog(out io.Writer, options LogOptions) *Log {
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "message"})
	if options.Format == JSON {
		encoder = zapcore.NewJSONEncoder(zapcore.EncoderConfig{
			LevelKey:   "level",
			MessageKey: "message",
			EncodeLevel: func(level zapcore.Level, to zapcore.PrimitiveArrayEncoder) {
				to.AppendString(catalog.Level(level - zapOffset).String())
			},
		})
	}
	return &Log{
		core:    zapcore.NewCore(encoder, zapcore.AddSync(out), zapLevel(options.Level)),
		options: options,
		printer: diagnosticPrinter{options.Root, newPalette(options.Colour), source.NewStore(nil).Reader()},
	}
}

// Gather makes the log add to findings all that it is given from now on.
func (l *Log) Gather(findings *Findings) { l.findings = findings }

// Record is Print for messages that the log itself is spared, such as repeats: they go to the findings alone.
func (l *Log) Record(about Subject, messages ...catalog.Message) { l.findings.Add(about, messages...) }

// Print writes the messages that are important enough.
func (l *Log) Print(about Subject, messages ...catalog.Message) {
	l.Record(about, messages...)
	for _, message := range messages {
		checked := l.core.Check(zapcore.Entry{Level: zapLevel(message.Level)}, nil)
		if checked == nil {
			continue
		}
		message = maskMessage(message, about.Secrets)
		if l.options.Format != JSON {
			checked.Message = l.printer.spell(message, about)
			checked.Write()
			continue
		}
		checked.Message = message.Text
		checked.Write(zapcore.Field{Type: zapcore.InlineMarshalerType, Interface: l.fields(message, about.Node)})
	}
}

func (l *Log) fields(m catalog.Message, node string) zapcore.ObjectMarshalerFunc {
	return func(to zapcore.ObjectEncoder) error {
		addText(to, "node", node)
		addText(to, "code", m.Code)
		l.addPosition(to, m.Position)
		addText(to, "suggestion", m.Suggestion)
		if err := l.addNotes(to, "notes", m.Notes); err != nil {
			return err
		}
		return l.addNotes(to, "trace", m.Trace)
	}
}

func addText(to zapcore.ObjectEncoder, key, text string) {
	if text != "" {
		to.AddString(key, text)
	}
}

func (l *Log) addPosition(to zapcore.ObjectEncoder, at catalog.Position) {
	addText(to, "file", RelativeTo(l.options.Root, at).File)
	if at.Line > 0 {
		to.AddInt("line", at.Line)
	}
	if at.Column > 0 {
		to.AddInt("column", at.Column)
	}
}

func (l *Log) addNotes(to zapcore.ObjectEncoder, key string, notes []catalog.Note) error {
	if len(notes) == 0 {
		return nil
	}
	return to.AddArray(key, zapcore.ArrayMarshalerFunc(func(list zapcore.ArrayEncoder) error {
		for _, note := range notes {
			err := list.AppendObject(zapcore.ObjectMarshalerFunc(func(to zapcore.ObjectEncoder) error {
				to.AddString("message", note.Text)
				l.addPosition(to, note.Position)
				return nil
			}))
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

// Messages returns what there is to say about a compile: the log of its catalog, then its error unless the log
// has that already. Either may be nil.
func Messages(c *catalog.Catalog, err error) []catalog.Message {
	var log []catalog.Message
	if c != nil {
		log = c.Log
	}
	if err == nil {
		return log
	}
	failure := catalog.Locate(err, catalog.Position{}).Message
	if slices.ContainsFunc(log, func(m catalog.Message) bool { return m.Level == failure.Level && m.Text == failure.Text }) {
		return log
	}
	return append(slices.Clip(log), failure)
}

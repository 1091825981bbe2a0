package rubyworker

import (
	"encoding/base64"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// maxNesting bounds how deep a value that crosses may be.
const maxNesting = 2 * value.MaxDepth

// messagePart stands for the message of an exception among its instance variables.
const messagePart = value.Symbol("message")

// A twin is a value that both sides have, with its state as they last agreed on it.
type twin struct {
	id    int
	value ruby.Value
	// opaque is true if the state is not shared: the value is used only through its methods.
	opaque bool

	agreed         bool
	text           string
	binary, frozen bool
	parts          []ruby.Value
	// changeable are the twins among the parts that may yet change.
	changeable []*twin
	// round is that of the last message for which it was looked at.
	round int
	// open is true while its parts are looked at, which can send a message and so begin another round.
	open bool
}

func (t *twin) settled() bool { return t.opaque || t.agreed && t.frozen && len(t.changeable) == 0 }

// twins is the table of a session.
type twins struct {
	byID    map[int]*twin
	byValue map[ruby.Value]*twin
	lastID  int
	// records wait for the next message, and round counts the messages.
	records list
	round   int
	nesting int
}

func newTwins() twins {
	return twins{byID: map[int]*twin{}, byValue: map[ruby.Value]*twin{}, records: list{}}
}

func (s *twins) add(id int, v ruby.Value) *twin {
	t := &twin{id: id, value: v}
	s.byID[id], s.byValue[v] = t, t
	return t
}

func (s *twins) addOwn(v ruby.Value) *twin {
	s.lastID++
	return s.add(s.lastID, v)
}

func (s *twins) record(items ...term) { s.records = append(s.records, items) }

// twinOf returns the twin of a value, having told the worker of it and of all changes in it.
func (s *Session) twinOf(v ruby.Value) *twin {
	t := s.byValue[v]
	if t == nil {
		t = s.introduce(v)
	}
	s.refresh(t)
	return t
}

func (s *Session) introduce(v ruby.Value) *twin {
	if class, ok := v.(*ruby.Class); ok {
		return s.introduceClass(class)
	}
	switch v := v.(type) {
	case *value.String:
		return s.addOwn(v)
	case *value.Array:
		s.record("array", s.addOwn(v).id)
	case *value.Hash:
		s.record("hash", s.addOwn(v).id)
	case *ruby.Proc:
		s.addOwn(v).opaque = true
		s.record("proc", s.lastID, v.IsLambda(), v.Arity(), encodeParameters(v.Parameters()))
	default:
		class := s.encode(s.in.ClassOf(v))
		if known := s.byValue[v]; known != nil {
			return known // its class holds it
		}
		_, ordinary := v.(*ruby.Object)
		s.record("object", s.addOwn(v).id, class, !ordinary)
	}
	if s.in.HasSingletonClass(v) {
		singleton, _ := s.in.SingletonClass(v) // it is there
		s.describe(singleton, singleton.MethodNames())
	}
	return s.byValue[v]
}

// refresh records what has changed in a twin and in all that it holds.
func (s *Session) refresh(t *twin) {
	if t.round == s.round || t.open || t.settled() {
		return
	}
	t.round = s.round
	if text, ok := t.value.(*value.String); ok {
		s.refreshString(t, text)
		return
	}
	t.open = true
	if s.nesting++; s.nesting > maxNesting {
		_ = s.fail(errors.New("a value is nested too deeply to be given to the system's ruby"))
	} else if parts, frozen := s.partsOf(t.value); t.frozen != frozen || !slices.Equal(parts, t.parts) {
		s.record("parts", t.id, frozen, s.encodeAll(parts))
		s.agree(t)
	} else {
		for _, part := range t.changeable {
			s.refresh(part)
		}
	}
	s.nesting--
	t.open = false
}

func (s *Session) refreshString(t *twin, text *value.String) {
	if t.agreed && t.text == text.String() && t.binary == text.Binary() && t.frozen == text.Frozen() {
		return
	}
	s.agree(t)
	content, form := t.text, "text"
	if t.binary || !utf8.ValidString(content) {
		content, form = base64.StdEncoding.EncodeToString([]byte(content)), "broken"
	}
	if t.binary {
		form = "binary"
	}
	s.record("string", t.id, content, form, t.frozen)
}

// agree takes the present state of a twin as the one that both sides have.
func (s *Session) agree(t *twin) {
	if text, ok := t.value.(*value.String); ok {
		t.agreed, t.text, t.binary, t.frozen = true, text.String(), text.Binary(), text.Frozen()
		return
	}
	parts, frozen := s.partsOf(t.value)
	var changeable []*twin
	for _, part := range parts {
		if inner := s.byValue[part]; inner != nil && !inner.settled() {
			changeable = append(changeable, inner)
		}
	}
	t.agreed, t.parts, t.frozen, t.changeable = true, slices.Clone(parts), frozen, changeable
}

func (s *Session) partsOf(v ruby.Value) (parts []ruby.Value, frozen bool) {
	switch v := v.(type) {
	case *value.Array:
		return v.Items, v.Frozen()
	case *value.Hash:
		parts = make([]ruby.Value, 0, 2*v.Len())
		for _, entry := range v.Entries() {
			parts = append(parts, entry.Key, entry.Value)
		}
		return parts, v.Frozen()
	}
	if _, unshared := ruby.DataOf[ruby.UnsharedIvars](v); unshared {
		return nil, false
	}
	for _, name := range s.in.IvarNames(v) {
		if content, ok := s.in.Ivar(v, name); ok {
			parts = append(parts, value.Symbol(name), content)
		}
	}
	if e, ok := ruby.DataOf[*ruby.Exception](v); ok {
		parts = append(parts, messagePart, e.Text)
	}
	return parts, false
}

// apply carries out a record of the worker's.
func (s *Session) apply(record list) {
	switch id := record.number(1); record.text(0) {
	case "string":
		s.applyString(id, record.text(2), record.text(3), record.flag(4))
	case "array":
		s.add(id, value.NewArray())
	case "hash":
		s.add(id, value.NewHash(0))
	case "object":
		s.applyObject(id, s.decodeClass(record, 2), record.flag(3))
	case "proc":
		s.applyProc(id, record)
	case "class":
		s.applyClass(id, record)
	case "parts":
		s.applyParts(s.byID[id], s.decodeAll(record.list(3)), record.flag(2))
	case "shape":
		s.applyShape(record)
	default:
		_ = s.fail(errGarbled)
	}
}

func (s *Session) applyString(id int, content, form string, frozen bool) {
	t := s.byID[id]
	if t == nil {
		t = s.add(id, value.NewString(""))
	}
	if form != "text" {
		bytes, _ := base64.StdEncoding.DecodeString(content) // the worker's own encoding
		content = string(bytes)
	}
	if text, ok := t.value.(*value.String); ok && !text.Frozen() {
		text.Set(content)
		if text.SetBinary(form == "binary"); frozen {
			text.Freeze()
		}
	}
	s.agree(t)
}

func (s *Session) applyObject(id int, class *ruby.Class, joined bool) {
	if class == nil {
		_ = s.fail(errGarbled)
		return
	}
	object, err := s.in.Allocate(class)
	if err != nil {
		_ = s.fail(err)
		return
	}
	s.add(id, object).opaque = !joined
}

func (s *Session) applyProc(id int, record list) {
	remote := &ruby.Remote{Arity: record.number(3), Parameters: decodeParameters(record.list(4))}
	proc := s.in.NewRemoteProc(remote, record.flag(2))
	remote.Run = func(call ruby.RemoteCall) (ruby.Value, error) { return s.runRemote(proc, call) }
	s.add(id, proc).opaque = true
}

// applyParts never changes what is frozen, since compiles may share that.
func (s *Session) applyParts(t *twin, parts operands, frozen bool) {
	if t == nil {
		_ = s.fail(errGarbled)
		return
	}
	if t.opaque || s.in.Frozen(t.value) {
		return
	}
	switch v := t.value.(type) {
	case *value.Array:
		v.Items = parts
	case *value.Hash:
		filled := value.NewHash(len(parts) / 2)
		for i := 0; i < len(parts); i += 2 {
			filled.Set(parts[i], parts.at(i+1))
		}
		v.Replace(filled)
	default:
		s.applyVariables(v, parts)
	}
	if frozen {
		s.in.Freeze(t.value)
	}
	s.agree(t)
}

func (s *Session) applyVariables(object ruby.Value, parts operands) {
	for i := 0; i < len(parts); i += 2 {
		if e, ok := ruby.DataOf[*ruby.Exception](object); ok && parts[i] == messagePart {
			e.Text = parts.at(i + 1)
		} else {
			_ = s.in.SetIvar(object, parts.text(i), parts.at(i+1)) // it is not frozen
		}
	}
}

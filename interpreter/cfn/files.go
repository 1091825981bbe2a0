package cfn

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

// files reads by absolute path. A path may lead through a zip file as through a folder.
type files struct {
	reader    *source.Reader
	dialect   *document.Dialect
	documents map[string]*snippet
	archives  map[string]*zip.Reader
}

func newFiles(reader *source.Reader, dialect *document.Dialect) *files {
	return &files{reader: reader, dialect: dialect, documents: map[string]*snippet{}, archives: map[string]*zip.Reader{}}
}

// archiveOf returns the file that a folder is or is inside of, or "" for a real folder.
func (f *files) archiveOf(folder string) string {
	for ; folder != path.Dir(folder); folder = path.Dir(folder) {
		switch f.reader.Kind(folder) {
		case source.File:
			return folder
		case source.Folder:
			return ""
		}
	}
	return ""
}

// join returns the path that a name stands for in a folder.
func (f *files) join(folder, name string) (string, error) {
	file := path.Join(folder, name)
	if source.IsAbs(name) {
		file = path.Clean(name)
	}
	if archive := f.archiveOf(folder); archive != "" && !strings.HasPrefix(file+"/", archive+"/") {
		return "", fmt.Errorf("the path %s leads out of %s", name, path.Base(archive))
	}
	return file, nil
}

func (f *files) open(archive string) (*zip.Reader, error) {
	if opened := f.archives[archive]; opened != nil {
		return opened, nil
	}
	bytes, err := f.reader.Read(archive)
	if err != nil {
		return nil, err
	}
	opened, err := zip.NewReader(strings.NewReader(bytes), int64(len(bytes)))
	if err != nil {
		return nil, fmt.Errorf("%s is neither a folder nor a zip file", path.Base(archive))
	}
	f.archives[archive] = opened
	return opened, nil
}

func (f *files) exists(file string) bool {
	archive := f.archiveOf(path.Dir(file))
	if archive == "" {
		return f.reader.Kind(file) != source.Missing
	}
	opened, err := f.open(archive)
	if err == nil {
		_, err = fs.Stat(opened, file[len(archive)+1:])
	}
	return err == nil
}

func (f *files) read(file string) (string, error) {
	archive := f.archiveOf(path.Dir(file))
	if archive == "" {
		return f.reader.Read(file)
	}
	opened, err := f.open(archive)
	var text string
	if err == nil {
		text, err = readMember(opened, file[len(archive)+1:])
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", file, err)
	}
	return text, nil
}

func readMember(archive *zip.Reader, name string) (string, error) {
	member, err := archive.Open(name)
	if err != nil {
		return "", err
	}
	defer member.Close() //nolint:errcheck // only read from
	bytes, err := io.ReadAll(io.LimitReader(member, valuesize.Max+1))
	if len(bytes) > valuesize.Max {
		err = fmt.Errorf("it is larger than %d MiB", valuesize.Max>>20)
	}
	return string(bytes), err
}

// document parses a file once. An error in reading it has no place, and one in parsing it has.
func (f *files) document(file string) (*snippet, error) {
	if parsed := f.documents[file]; parsed != nil {
		return parsed, nil
	}
	text, err := f.read(file)
	if err != nil {
		return nil, err
	}
	parsed, err := f.dialect.Read(file, text)
	f.documents[file] = parsed
	return parsed, err
}

// template is document for a file that must be a map.
func (f *files) template(file string) (*snippet, error) {
	parsed, err := f.document(file)
	if err == nil && parsed.Kind != function.Map {
		err = catalog.Errorf(parsed.Position, "The template %s must be a map, not %s", path.Base(file), describe(parsed))
	}
	return parsed, err
}

// verify compares an archive with the SHA-256 that another file starts with.
func (f *files) verify(archive, hashFile string) error {
	bytes, err := f.read(archive)
	if err != nil {
		return err
	}
	wanted, err := f.read(hashFile)
	if err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(bytes))
	sum := hex.EncodeToString(digest[:])
	if !strings.HasPrefix(strings.ToLower(strings.TrimSpace(textfile.Decode(wanted))), sum) {
		return fmt.Errorf("the SHA-256 of %s is %s, which is not the Hash in %s", path.Base(archive), sum, path.Base(hashFile))
	}
	return nil
}

func isAddress(name string) bool { return strings.Contains(name, "://") }

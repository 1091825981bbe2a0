package puppetdb

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

const (
	// DefaultTimeout is how long one request may take, unless the options say otherwise.
	DefaultTimeout = 30 * time.Second
	attempts       = 3
	maxReplySize   = 512 << 20
	excerptSize    = 400
)

// ClientOptions say how to reach a server.
type ClientOptions struct {
	// URL is that of the server, without /pdb. It may hold a user and a password.
	URL string
	// Authority, Certificate and Key name PEM files. Without Authority, the system's authorities are trusted.
	Authority, Certificate, Key string
	// TokenFile holds a token of Puppet Enterprise.
	TokenFile string
	// Timeout bounds each request.
	Timeout time.Duration
	// Writable allows Save.
	Writable bool
}

// IsURL reports whether a location is a server's, as opposed to a file's.
// USER:PASSWORD@HOST counts too, lest an error about a file show it.
func IsURL(location string) bool {
	user, rest, _ := strings.Cut(location, ":")
	hasPassword := len(user) > 1 && !strings.ContainsAny(user, `/\`) && strings.Contains(rest, "@")
	return hasPassword || strings.Contains(location, "://")
}

// A connection sends requests to one server.
type connection struct {
	base    *url.URL // without the user
	user    *url.Userinfo
	token   string
	client  *http.Client
	timeout time.Duration
	// pause comes before the second attempt, and four times as much before the third.
	pause time.Duration
	// dead is why the server could not be reached. Once it is set, a fleet's other nodes fail without waiting.
	dead atomic.Pointer[error]
}

func newConnection(options ClientOptions) (*connection, error) {
	base, err := url.Parse(options.URL)
	// The parser's error quotes the password, and a password with a slash in it is taken for part of the path.
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" ||
		strings.Contains(base.Path+base.RawQuery+base.Fragment, "@") {
		return nil, errors.New("the URL of PuppetDB must look like https://HOST:PORT")
	}
	c := &connection{user: base.User, timeout: cmp.Or(options.Timeout, DefaultTimeout), pause: 250 * time.Millisecond}
	path := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), "/pdb/query/v4"), "/pdb")
	c.base = &url.URL{Scheme: base.Scheme, Host: base.Host, Path: path}
	secure, err := options.tls()
	if err == nil && options.TokenFile != "" {
		c.token, err = readText(options.TokenFile)
		if c.token = strings.TrimSpace(c.token); err == nil && (c.token == "" || strings.ContainsAny(c.token, "\r\n")) {
			err = fmt.Errorf("%s must hold a token on one line", options.TokenFile)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c, err)
	}
	c.client = &http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: secure, MaxIdleConnsPerHost: 32,
			IdleConnTimeout: 10 * time.Second},
		// A redirect would take the token to another server.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return c, nil
}

func (o ClientOptions) tls() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if o.Authority != "" {
		pem, err := readText(o.Authority)
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(pem)) {
			return nil, fmt.Errorf("%s holds no certificate in PEM", o.Authority)
		}
	}
	if o.Certificate == "" && o.Key == "" {
		return config, nil
	}
	certificateFile, keyFile := cmp.Or(o.Certificate, o.Key), cmp.Or(o.Key, o.Certificate)
	certificate, certificateErr := readText(certificateFile)
	key, keyErr := readText(keyFile)
	if err := cmp.Or(certificateErr, keyErr); err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair([]byte(certificate), []byte(key))
	if err != nil {
		return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", certificateFile, keyFile, err)
	}
	config.Certificates = []tls.Certificate{pair}
	return config, nil
}

func readText(file string) (string, error) {
	text, err := source.NewStore(nil).Reader().Read(file)
	return textfile.Decode(text), err
}

func (c *connection) String() string { return "PuppetDB at " + c.base.String() }

// post returns the body of a successful reply. Every request that purser makes is safe to repeat.
func (c *connection) post(ctx context.Context, path string, parameters url.Values, body []byte) ([]byte, error) {
	address := c.base.JoinPath(path)
	address.RawQuery = parameters.Encode()
	for attempt, pause := 1, c.pause; ; attempt, pause = attempt+1, pause*4 {
		if dead := c.dead.Load(); dead != nil {
			return nil, *dead
		}
		status, reply, err := c.attempt(ctx, address.String(), body)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err == nil && status == http.StatusOK:
			return reply, nil
		case err == nil && (!isPassing(status) || attempt == attempts):
			return nil, fmt.Errorf("%s answered %d %s: %s", c, status, http.StatusText(status), c.excerpt(reply))
		case err != nil && (isLasting(err) || attempt == attempts):
			err = fmt.Errorf("%s %s", c, c.explain(err))
			if status == 0 {
				c.dead.CompareAndSwap(nil, &err)
			}
			return nil, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

var errTooLarge = errors.New("it sent more than 512 MiB")

func (c *connection) attempt(ctx context.Context, address string, body []byte) (status int, reply []byte, err error) {
	ctx, stop := context.WithTimeout(ctx, c.timeout)
	defer stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json; charset=UTF-8")
	request.Header.Set("Accept", "application/json")
	if c.token != "" {
		request.Header.Set("X-Authentication", c.token)
	}
	if c.user != nil {
		password, _ := c.user.Password()
		request.SetBasicAuth(c.user.Username(), password)
	}
	response, err := c.client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close() //nolint:errcheck // only read from
	if reply, err = io.ReadAll(io.LimitReader(response.Body, maxReplySize+1)); len(reply) > maxReplySize {
		err = errTooLarge
	}
	return response.StatusCode, reply, err
}

// isPassing reports whether a status says that the server, or a proxy before it, is busy or starting.
func isPassing(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

// isLasting reports whether another attempt would fail in the same way.
func isLasting(err error) bool {
	_, distrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return distrusted || isRefusal(err) || errors.Is(err, errTooLarge) || errors.Is(err, http.ErrSchemeMismatch)
}

// isRefusal reports whether the server ended the handshake.
func isRefusal(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "remote error"
}

func (c *connection) explain(err error) string {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	switch _, distrusted := errors.AsType[x509.UnknownAuthorityError](err); {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("did not answer within %s, %d times; --puppetdb-timeout gives it longer", c.timeout, attempts)
	case distrusted:
		return "has a certificate from an unknown authority; give that with --puppetdb-cacert"
	case isRefusal(err):
		return fmt.Sprintf("refused the connection (%v); check --puppetdb-cert and --puppetdb-key", err)
	}
	return fmt.Sprintf("gave no answer: %v", err)
}

// excerpt returns the start of a reply on one line, without the credentials that a server may have echoed.
func (c *connection) excerpt(reply []byte) string {
	text := string(reply)
	password, _ := c.user.Password()
	for _, secret := range []string{c.token, password} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	if len(text) > excerptSize {
		text = strings.ToValidUTF8(text[:excerptSize], "") + "…"
	}
	return cmp.Or(strings.Join(strings.Fields(text), " "), "(nothing)")
}

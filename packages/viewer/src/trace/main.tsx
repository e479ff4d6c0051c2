import { render } from 'preact';

render(<h1>Trace</h1>, document.body);

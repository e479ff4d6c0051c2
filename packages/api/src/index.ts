export * from './clipboard.js';
export * from './platform.js';
export * from './public.js';

/** The known folders that hold a user's files. `Profile` is `FOLDERID_Profile` in the SDK, and so on. */
export const KNOWN_FOLDERS = {
  Profile: '5e6c858f-0e22-4760-9afe-ea3317b67173',
  RoamingAppData: '3eb685db-65f9-4cf6-a03a-e3ef65729f3d',
  LocalAppData: 'f1b32785-6fba-4fcf-9d55-7b8e7f157091',
  LocalAppDataLow: 'a520a1a4-1780-4ff6-bd18-167343c5af16',
  Desktop: 'b4bfcc3a-db2c-424c-b029-7fe99a87c641',
  Documents: 'fdd39ad0-238f-46af-adb4-6c85480369c7',
  Downloads: '374de290-123f-4565-9164-39c4925e467b',
  Favorites: '1777f761-68ad-4d8a-87bd-30b759fa33dd',
  Music: '4bd8d571-6d19-48d3-be97-422220080e43',
  Pictures: '33e28130-4e1e-4676-835a-98395c3bc3bb',
  SavedGames: '4c5c32ff-bb9d-43b0-b5b4-2d72e54eaaa4',
  Videos: '18989b1d-99b5-455b-841c-ab7c74e4ddfc',
} as const;
